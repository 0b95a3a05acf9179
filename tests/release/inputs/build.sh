#!/bin/sh
# Stands in for a build. The arguments are the values of build.features.
if [ "$1" = tcc ] && [ "$3" = true ]; then
  echo "tcc has no link-time optimisation" >&2
  exit 1
fi
if [ "$2" -ge 3 ] && [ "$4" = false ]; then
  echo "a parallel build needs its debug log" >&2
  exit 1
fi
