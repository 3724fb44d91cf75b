struct Empty {};
struct Base { virtual void f() {} long kept; char last; };
namespace n { template <typename T> struct Derived : Empty, Base { static int shared; char own; T held; }; }
n::Derived<long> instance;
extern "C" {
long *inherited(n::Derived<long> &d) { return &d.kept; }
char *in_padding(n::Derived<long> *d) { return &d->own; }
long *templated(n::Derived<long> *d) { return &d->held; }
}
