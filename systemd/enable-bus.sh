#!/bin/sh
# Usage: enable-bus.sh i2c|spi CONFIG.TXT
#
# Turns the panel's bus on in a Pi's config.txt, and prints the lines that it added.
# It only ever appends: the file that boots the Pi is never rewritten.
set -eu

bus=$1 file=$2

# The last value that every model of Pi sees for a dtparam, given a pattern of its names.
value_of() {
    awk -v names="^($1)\$" '
        { sub(/#.*/, ""); gsub(/[ \t\r]/, "") }
        /^\[/ { filtered = $0 != "[all]" }
        !filtered && sub(/^dtparam=/, "") {
            count = split($0, settings, ",")
            for (i = 1; i <= count; i++) {
                has_value = split(settings[i], setting, "=") > 1
                if (setting[1] ~ names) value = has_value ? setting[2] : "on"
            }
        }
        END { print value }
    ' "$file"
}

missing_lines() {
    if [ "$bus" = spi ]; then
        [ "$(value_of spi)" = on ] || echo dtparam=spi=on
    else
        [ "$(value_of 'i2c(_arm|1)?')" = on ] || echo dtparam=i2c_arm=on
        # A speed that is already there is the builder's choice: long wires need a slow bus.
        [ -n "$(value_of 'i2c(_arm|1)?_baudrate')" ] || echo dtparam=i2c_arm_baudrate=400000
    fi
}

lines=$(missing_lines)
if [ -n "$lines" ]; then
    printf '\n[all]\n# For the shutbox panel\n%s\n' "$lines" >>"$file"
    sync "$file"
    echo "$lines"
fi
