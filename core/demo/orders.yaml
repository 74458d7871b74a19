# The last week of the shop's orders. Change whatever you like: "dqmon demo"
# never overwrites this file. To get the original back, delete it.
name: Orders
description: Checked after each hourly load

variables:
  # Try: dqmon run orders.yaml --var MAX_MISSING=2
  - name: SINCE
    type: Date
    default: "{{{today - 6 days}}}"
    description: The oldest order to look at
  - name: MAX_MISSING
    type: Number
    default: 10
    description: Percent of paid orders that may lack an email

datasets:
  - tables: [orders]
    # Every rule sees only these rows. The shop and its app spell times in
    # different ways; both are compared as times, not as text.
    filter: created_at >= '${SINCE}' AND created_at <= '{{{now}}}'
    dataSource: {path: shop.db}

rules:
  - name: Yesterday was loaded
    assertion: row_count > 50
    filter: dt = '$[yyyymmdd-1]'
    # A rule whose filter matches nothing is skipped. Here that must fail.
    onEmpty: evaluate
    severity: High

  # The shop only gets new orders when you run "dqmon demo" again.
  - name: Orders keep arriving
    assertion: freshness(created_at) < 1d

  - name: Paid orders have an email
    assertion: missing_percent(email) < ${MAX_MISSING}%
    filter: status = 'paid'
    warn: when > 1%

  # This one fails. See why: dqmon rows orders.yaml --rule 4
  - name: No order is placed twice
    assertion: duplicate_count(reference) = 0

  - name: Customers exist
    assertion: orphan_percent(customer_id) < 1%
    references: {table: customers, fields: [id]}

  - name: Statuses are known
    assertion: invalid_count(status) = 0
    valid:
      values: [new, paid, shipped, cancelled, refunded]

  # A bare string is a rule too.
  - avg(amount) between 50 and 250

  # Skipped, because nothing has been refunded.
  - name: Refunds are small
    assertion: max(amount) <= 500
    filter: status = 'refunded'
