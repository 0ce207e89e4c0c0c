"""The language server: `rulelang.assist` over the Language Server Protocol. Only `rulelang lsp` imports it."""
