create table readings (site string, n int, x double, m decimal(6,2), note string);
insert into readings values
  ('a', 3, 0.1, 1.25, 'to be or not to be'), ('a', 1, 0.2, 9999.99, 'to do'), ('a', 3, 0.3, -4, 'be or do'), ('a', 10, 7.5, NULL, NULL),
  ('b', 5, 2.5, 0.01, ''), ('c', NULL, NULL, NULL, NULL);

select site, count(*), count(n), count(distinct n, m), sum(n), sum(x), sum(m), avg(n), avg(x), avg(m) from readings group by site;
select site, min(n), max(x), min(m), max(note), min(array(n, 1)), collect_list(n), collect_set(n) from readings group by site;
select site, variance(x), var_samp(x), stddev(n), stddev_samp(n), covar_pop(n, x), covar_samp(n, x), corr(n, x) from readings group by site;
select site, regr_count(m, x), regr_avgx(m, x), regr_avgy(m, x), regr_sxx(m, x), regr_syy(m, x), regr_sxy(m, x),
  regr_slope(m, x), regr_intercept(m, x), regr_r2(m, x) from readings group by site;
select site, percentile(n, 0.5), percentile(n, array(0, 0.9, 1)), percentile_approx(x, 0.6), percentile_approx(x, array(0.1, 0.9), 2),
  histogram_numeric(n, 2) from readings group by site;
select ngrams(split(note, ' '), 1, 4) from readings where note is not null;
select ngrams(split(note, ' '), 2, 2) from readings where note is not null;
select context_ngrams(array(split(note, ' ')), array('to', NULL), 5) from readings where note is not null;
select count(*), sum(n), avg(m), max(note), collect_list(n), variance(x), percentile(n, 0.5) from readings where n > 100;
select sum(string(x)), sum(site), avg(string(n)), sum(9223372036854775807), sum(99999999999999999999999999999999999999BD) from readings;
select sum(n > 1) from readings;
select percentile(x, 0.5) from readings;
select percentile_approx(x, 2.0) from readings;
select min(struct(m, 1)), max(struct(m, 1)), min(array(m)) from readings;
