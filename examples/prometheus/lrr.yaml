# Rules for the Prometheus JMX exporter. The first rule that matches an attribute applies.
rules:
  # No line is this long, so the last class holds them all.
  - pattern: 'dev\.lrr<type=Readers, copy=(\d+)><>lines_up_to_2147483647:'
    name: lrr_lines_by_length_total
    help: Lines returned that had at most le bytes
    type: COUNTER
    labels: {copy: "$1", le: "+Inf"}
  - pattern: 'dev\.lrr<type=Readers, copy=(\d+)><>lines_up_to_(\d+):'
    name: lrr_lines_by_length_total
    help: Lines returned that had at most le bytes
    type: COUNTER
    labels: {copy: "$1", le: "$2"}
  - pattern: 'dev\.lrr<type=Readers, copy=(\d+)><>(\w+)_errors:'
    name: lrr_errors_total
    help: Failed calls, by kind
    type: COUNTER
    labels: {copy: "$1", kind: "$2"}
  - pattern: 'dev\.lrr<type=Readers, copy=(\d+)><>(\w+):'
    name: lrr_$2_total
    help: The sum of $2 over all readers
    type: COUNTER
    labels: {copy: "$1"}
