create table staff (id int, name string, team int, pay decimal(8,2), hired date, boss int);
insert into staff values
  (1, 'ash', 10, 900.00, '2019-03-01', null), (2, 'birch', 10, 450.50, '2020-07-15', 1), (3, 'cedar', 20, 450.50, '2020-07-20', 1),
  (4, 'elm', 20, null, '2021-01-04', 3), (5, 'fir', null, 300.00, '2022-11-30', 3), (6, 'larch', 40, 120.25, null, 9),
  (7, '', 20, 700.00, '2018-05-05', 1);
create table teams (team int, title string, floor_no bigint);
insert into teams values (10, 'roots', 1), (20, 'trunk', 2), (30, 'crown', 2), (null, 'spare', null), (20, 'bark', 3);
