struct inner { short low, high; };
struct node { int id; struct inner in; struct node *next; struct inner many[3]; unsigned a : 2, b : 3; long after;
              union { int i; struct inner halves; } either; char tail[]; };
typedef struct { int first, second; } pair;
struct node global;
struct node *find(void);

short *nested(struct node *n) { return &n->in.high; }
long *chained(struct node *n) { return &n->next->next->after; }
short *indexed(struct node *n, long i) { return &n->many[i].high; }
long *returned(void) { return &find()->after; }
int *cast(void *p) { return &((pair *)p)->second; }
int *recast(struct inner (*p)[2]) { return &((pair *)p)->second; }
short *in_union(struct node *n) { return &n->either.halves.high; }
char *flexible(struct node *n) { return &n->tail[5]; }
long *constant(void) { return &global.after; }
unsigned bit_field(struct node *n) { return n->b; }
