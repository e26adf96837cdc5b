#!/bin/bash
# Runs each NUL-ended command from the host, and answers: output, NUL, exit status, NUL.
stty raw -echo
printf '\0%d\0' 0
while IFS= read -r -d '' command; do
    (
        set -e
        eval "$command"
    ) </dev/null 2>&1
    printf '\0%d\0' $?
done
