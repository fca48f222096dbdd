hopsort_cold_sources(
  claims.cpp
  lee_comparison.cpp
  lee_construction.cpp
  rdn_properties.cpp
  rdn_sorting.cpp
)
