#!/bin/sh
# Hangs where both arguments are true.
if [ "$1" = true ] && [ "$2" = true ]; then exec sleep 60; fi
