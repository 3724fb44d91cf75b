set print address off
break list.c:5
run
set logging file session.output
set logging overwrite on
set logging redirect on
set logging enabled on
ptype struct node
print first.next->value
print first.next->next == 0
whatis squares
print squares
