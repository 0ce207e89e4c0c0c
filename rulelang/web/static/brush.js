// What a click puts on the board while a position is set up. The editor fills it in, in a page that has one.

export const brush = { tool: () => null, count: () => 1 };
