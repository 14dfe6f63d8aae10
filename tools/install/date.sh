#!/bin/sh
# Prints the time of the sources, in seconds: that of the last commit, which an archive's MANIFEST keeps.
if [ -e .git ]; then
    git log -1 --format=%ct
elif [ -e MANIFEST ]; then
    date -r MANIFEST +%s
else
    date -r CHANGELOG.md +%s
fi
