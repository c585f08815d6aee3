#!/usr/bin/env bash
# Rebuilds the two fonts from Debian's fonts-inter-variable and fonts-lmodern,
# with python3-fonttools and python3-brotli.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
fonttools() { /usr/bin/python3 -m fontTools "$@"; }

fonttools varLib.instancer --quiet -o "$work/inter.ttf" \
  "$(dpkg -L fonts-inter-variable | grep '/Inter-roman.var.ttf$')" wght=400:700
fonttools subset "$work/inter.ttf" --flavor=woff2 --output-file=inter.woff2 \
  --layout-features=kern,tnum,locl,ccmp,mark \
  --unicodes=20-7E,A0-FF,3B1,3B2,3BC,3C3,2013,2014,2018,2019,201C,201D,2022,2026,2190-2193,2212,2248,2605,2713

# Latin, Greek, their mathematical italics, accents and operators; the MATH table stays.
fonttools subset "$(dpkg -L fonts-lmodern | grep '/latinmodern-math.otf$')" \
  --flavor=woff2 --output-file=math.woff2 --layout-features=ssty,flac,dtls --no-hinting \
  --unicodes=20-7E,A0,AF,B1,B7,D7,E0-FC,2C6,302,304,305,391-3C9,2016,2026,203E,210E,2190,2208,2211,2212,221A,2248,2260,2264,2265,22C5,22EF,1D434-1D467,1D6FC-1D714
