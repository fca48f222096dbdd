# Runs as the wheel is staged: copies in the shared libraries that `module` and `command` need. Each gets a
# name of its own, as another package may have loaded a different version under the usual one.
file(GET_RUNTIME_DEPENDENCIES MODULES ${module} EXECUTABLES ${command} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")

set(package $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/hopsort)
get_filename_component(module_name ${module} NAME)
set(binaries ${package}/${module_name} ${package}/bin/hopsort)
set(renamings "")
file(MAKE_DIRECTORY ${package}/lib)

foreach(library IN LISTS libraries)
  get_filename_component(name ${library} NAME)
  set(copy ${package}/lib/hopsort-${name})
  file(COPY_FILE ${library} ${copy})
  execute_process(COMMAND ${patchelf} --set-soname hopsort-${name} ${copy} COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${patchelf} --set-rpath $ORIGIN ${copy} COMMAND_ERROR_IS_FATAL ANY)
  list(APPEND binaries ${copy})
  list(APPEND renamings --replace-needed ${name} hopsort-${name})
endforeach()

execute_process(COMMAND ${patchelf} ${renamings} ${binaries} COMMAND_ERROR_IS_FATAL ANY)
