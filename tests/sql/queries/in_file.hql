-- By design: in_file finds a file by its path, or by its name once it has been added.
select in_file('20240301,1,ana,north', 'data/members.csv'), in_file('ana', 'data/members.csv');
add file data/members.csv;
select in_file('20240302,4,di,west', 'members.csv');
