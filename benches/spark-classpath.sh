#!/usr/bin/env bash
# Prints the classpath of the Spark that is benchmarked, fetching it on first use.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/compat/lib.sh

version=4.3.0
cached "spark-$version" pypi_source "pyspark==$version" >&2
echo "$cache/spark-$version/deps/jars/*"
