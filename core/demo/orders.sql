-- Adds the orders placed after :since and up to :until, both in Unix seconds. Each minute may have
-- one; evenings are busy and weekends quiet. Faults go by the id, so every week has some of each.

WITH RECURSIVE
    minutes (at) AS (
        SELECT :since / 60 * 60
        UNION ALL SELECT at + 60 FROM minutes WHERE at + 60 <= :until),
    -- The share of the day's orders that has been placed by each minute.
    paced AS (
        SELECT at, at / 86400 AS day, at % 86400 / 86400.0 AS early,
               (at % 86400 + 60) / 86400.0 AS late
        FROM minutes),
    days AS MATERIALIZED (
        SELECT day, one_of((day + 3) % 7 / 7.0 + 0.01, 190, 175, 170, 165, 150, 95, 110)
                        * (0.95 + 0.1 * chance(day, 0))
                        -- A sale, for anomaly detection to have caught.
                        * iif(day = :until / 86400 - 13, 1.7, 1) AS volume
        FROM (SELECT at / 86400 AS day FROM minutes GROUP BY 1)),
    placed AS (
        SELECT (SELECT coalesce(max(id), 100000) FROM orders) + row_number() OVER (ORDER BY at) AS id,
               at + CAST(60 * chance(at, 1) AS INTEGER) - 59 AS at
        FROM paced JOIN days USING (day)
        WHERE at > :since AND CAST(volume * late * (1 + late) / 2 AS INTEGER)
                            > CAST(volume * early * (1 + early) / 2 AS INTEGER)),
    baskets AS (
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
FROM baskets JOIN products USING (sku) JOIN customers ON customers.id = customer;
