# A whole table, with no filter. Its problems are small enough to be warnings,
# which only fail a run under --strict.
name: Customers

datasets:
  - tables: [customers]
    dataSource: {path: shop.db}

rules:
  - name: The columns we rely on
    assertion: schema
    required: [id, name, email, country]
    forbidden: [password]

  - duplicate_count(email) = 0

  - name: Emails look like emails
    assertion: invalid_percent(email) < 5%
    valid: {format: email}
    warn: when > 1%

  - name: Countries are filled in
    assertion: missing_percent(country) < 2%
    # NULL and empty text always count as missing. This adds to them.
    missing: {values: [n/a]}

  # Counts the rows for which the condition is true.
  - name: Nobody signs up in the future
    assertion: failed_count = 0
    condition: signed_up > CURRENT_DATE
