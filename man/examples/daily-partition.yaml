# Checks yesterday's partition, and demands that it exists.
#
#   dqmon run daily-partition.yaml --db shop.db
#
# To check an earlier day, give the day after it as --trigger-time.
name: Yesterday's orders
timezone: UTC

datasets:
  - tables: [orders]
    filter: dt = '$[yyyymmdd-1]'

rules:
  - name: The partition is there
    assertion: row_count > 0
    onEmpty: evaluate
  - missing_count(reference) = 0
  - assertion: duplicate_percent(reference) < 5%
    warn: when > 0
  - percentile(amount, 0.95) < 1000
