struct Button { fun(string : void) clicked; }

fun(: int) counter(int next) {
  return lambda int () { next = next + 1; return next; };
}

fun(int : int) twice(fun(int : int) f) {
  return lambda int (int x) { return f(f(x)); };
}

int main() {
  fun(: int) tick = counter(10);
  tick();
  print(tick());
  int factor = 3;
  print(twice(twice(lambda int (int x) { return x * factor; }))(1));
  string greeting = "hello ";
  Button button = new Button();
  button.clicked = lambda void (string who) { print(greeting + who); };
  button.clicked("world");
  print(button.clicked);
}
