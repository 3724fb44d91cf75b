string separator;

string join(string[] words) {
  string all = words[0];
  int i = 1;
  while (i < words.length) { all = all + separator + words[i]; i = i + 1; }
  return all;
}

int main() {
  print(separator == null(string));
  separator = ", ";
  string[] words = new string[3];
  words[0] = "100%d";
  words[1] = "";
  words[2] = "naïve";
  print(join(words));
}
