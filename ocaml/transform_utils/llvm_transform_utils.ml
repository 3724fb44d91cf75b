include Raw
