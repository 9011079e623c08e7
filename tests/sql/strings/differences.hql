-- By design: Hive 2.3 counts a character beyond U+FFFF as two, and lets % and _ stop at a line break.
select substr('a😀b', 2, 1), lpad('😀', 3, '🙂'), levenshtein('😀', 'a'), mask_first_n('😀Ab', 2), split('😀b', '');
select 'a\nb\nc' like 'a%b%c', 'a\nb' like 'a_b';
select lpad('a', -1, 'x'), regexp_extract('a', '(a)', null), stack.* from (select 1) t lateral view stack(2, 1, 2, 3) stack as a, b;
