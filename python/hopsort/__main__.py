from _hopsort_command import main

main()
