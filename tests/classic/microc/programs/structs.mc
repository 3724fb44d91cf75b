struct Tree { Tree left; int key; float weight; Tree right; }

Tree root;

Tree insert(Tree t, int key) {
  if (t == null(Tree)) { t = new Tree(); t.key = key; t.weight = 0.25; return t; }
  if (key < t.key) { t.left = insert(t.left, key); } else { t.right = insert(t.right, key); }
  return t;
}

float drain(Tree t) {
  if (t == null(Tree)) { return 0.0; }
  float sum = drain(t.left);
  print(t.key);
  sum = sum + t.weight + drain(t.right);
  free(t);
  return sum;
}

int main() {
  root = insert(insert(insert(insert(root, 5), 9), 2), 7);
  print(root.right.left != null(Tree));
  print(root);
  print(drain(root));
}
