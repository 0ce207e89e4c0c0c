-- Edits variant.rules as a user would, and writes what Neovim then knows to seen.json.
local seen = {}

local function wait_until(what, condition)
  assert(vim.wait(60000, condition, 20), "timed out waiting for " .. what)
end

local function line(buffer, number)
  return vim.api.nvim_buf_get_lines(buffer, number - 1, number, true)[1]
end

local function drive()
  vim.cmd("edit variant.rules")
  local variant = vim.api.nvim_get_current_buf()
  wait_until("the error", function() return #vim.diagnostic.get(variant) > 0 end)
  local error = vim.diagnostic.get(variant)[1]
  seen.marked = line(variant, error.lnum + 1):sub(error.col + 1, error.end_col)

  vim.api.nvim_win_set_cursor(0, { error.lnum + 1, error.col })
  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.lsp.buf.code_action()
  wait_until("the fix", function() return #vim.diagnostic.get(variant) == 0 end)
  seen.mended = line(variant, 3)

  vim.lsp.buf.hover()
  wait_until("the hover", function() return #vim.api.nvim_list_wins() > 1 end)
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if window ~= vim.api.nvim_get_current_win() then
      seen.hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
    end
  end

  vim.lsp.buf.definition()
  wait_until("the definition", function() return vim.api.nvim_get_current_buf() ~= variant end)
  local base = vim.api.nvim_get_current_buf()
  seen.definition = { vim.fn.expand("%:t"), vim.api.nvim_get_current_line() }

  vim.lsp.buf.rename("lagoa")
  wait_until("the new name", function() return line(variant, 3):find("lagoa") ~= nil end)
  seen.renamed = { line(base, 8), line(variant, 3) }

  vim.api.nvim_buf_set_lines(base, 7, 8, true, { "let pond: b2" })
  wait_until("the base's change", function() return #vim.diagnostic.get(variant) > 0 end)
  seen.servers = #(vim.lsp.get_clients or vim.lsp.get_active_clients)()
end

local has_worked, fault = pcall(drive)
seen.fault = not has_worked and fault or nil
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
vim.cmd("qall!")
