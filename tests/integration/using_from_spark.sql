-- Run by Spark itself, on tables that hivelite has renamed.
select * from made.memos;
select count(*) from made.copy;
alter table made.orders rename to made.bills;
alter table made.bills add columns (Late boolean);
select count(*), count(Late), max(code) from made.bills;
alter table made.memos rename to made.jots;
select * from made.jots;
