-- Adds the orders placed after :since and up to :until, both in Unix seconds. Evenings are busy and
-- weekends quiet. Faults go by the id, so that every week has some of each.

WITH RECURSIVE
    days (day) AS (
        SELECT :since / 86400 UNION ALL SELECT day + 1 FROM days WHERE day < :until / 86400),
    numbers (number) AS (SELECT 0 UNION ALL SELECT number + 1 FROM numbers WHERE number < 340),
    volumes AS MATERIALIZED (
        SELECT day, one_of(((day + 3) % 7 + 0.5) / 7, 190, 175, 170, 165, 150, 95, 110)
                        * (0.95 + 0.1 * chance(day, 0))
                        -- A sale, for anomaly detection to have caught.
                        * iif(day = :until / 86400 - 10, 1.7, 1) AS volume
        FROM days),
    -- How far through its day's orders each one is.
    shares AS MATERIALIZED (
        SELECT day, (number + chance(day, number + 1)) / volume AS share
        FROM volumes, numbers WHERE number + 1 < volume),
    placed AS (
        SELECT (SELECT coalesce(max(id), 100000) FROM orders) + row_number() OVER (ORDER BY at) AS id,
               at
        FROM (SELECT 86400 * day + CAST(86400 * share * (3 - share) / 2 AS INTEGER) AS at FROM shares)
        WHERE at > :since AND at <= :until),
    baskets AS MATERIALIZED (
        SELECT id, at, 1 + CAST(1200 * chance(at, 2) AS INTEGER) AS customer,
               printf('P-%d%02d', 1 + 8 * chance(at, 3), 1 + 5 * chance(at, 4)) AS sku,
               one_of(chance(at, 5), 1, 1, 1, 1, 1, 2, 2, 3) AS quantity,
               one_of(chance(at, 6), 'web', 'web', 'web', 'app', 'app', 'phone') AS channel,
               one_of(chance(at, 7), 'new', 'paid', 'paid', 'paid', 'paid', 'shipped', 'shipped',
                      'shipped', 'shipped', 'cancelled') AS status
        FROM placed)
INSERT INTO orders (id, reference, created_at, status, amount, email, customer_id, sku, quantity,
                    channel, dt)
SELECT baskets.id,
       -- A retry now and then repeats the reference of the order before.
       'R' || (baskets.id - (baskets.id % 307 = 0)),
       -- The app spells its times in another way.
       strftime(iif(channel = 'app', '%Y-%m-%dT%H:%M:%SZ', '%Y-%m-%d %H:%M:%S'), at, 'unixepoch'),
       iif(baskets.id % 67 = 0, 'paid', status),
       round(quantity * price, 2),
       iif(baskets.id % 67 = 0, one_of(chance(at, 8), NULL, NULL, ''), email),
       -- These customers have since been deleted.
       customer + iif(baskets.id % 401 = 0, 5000, 0),
       sku, quantity, channel, strftime('%Y%m%d', at, 'unixepoch')
FROM baskets CROSS JOIN products USING (sku) CROSS JOIN customers ON customers.id = customer;
