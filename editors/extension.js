// Starts `rulelang lsp` for rule files, and again whenever the setting for its path changes.
"use strict";

const os = require("node:os");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const SETTING = "rulelang.command";

let client;
let lastChange = Promise.resolve();

function findCommand() {
  const written = vscode.workspace.getConfiguration().get(SETTING)?.trim() || "rulelang";
  if (!/[/\\]/.test(written)) {
    return written;
  }
  // A folder that is not trusted must not supply the program.
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  return path.resolve(folder ?? os.homedir(), written.replace(/^~(?=[/\\])/, () => os.homedir()));
}

async function start() {
  const command = findCommand();
  // Windows looks for a command in the working folder first, so that is not the workspace's.
  const server = { command, args: ["lsp", "--stdio"], options: { cwd: os.homedir() } };
  const starting = new LanguageClient("rulelang", "rulelang", server, { documentSelector: [{ language: "rulelang" }] });
  try {
    await starting.start();
    client = starting;
  } catch {
    offerSetting(command);
  }
}

async function offerSetting(command) {
  const message = `Cannot start "${command} lsp". Install rulelang, or give the path of its command in ${SETTING}.`;
  if (await vscode.window.showErrorMessage(message, "Open the setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", SETTING);
  }
}

async function stop() {
  const stopping = client;
  client = undefined;
  await stopping?.dispose().catch(() => {}); // it may have died already
}

function restart() {
  lastChange = lastChange.then(stop).then(start);
  return lastChange;
}

function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("rulelang.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTING) && restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
  );
  return restart();
}

function deactivate() {
  return lastChange.then(stop);
}

module.exports = { activate, deactivate };
