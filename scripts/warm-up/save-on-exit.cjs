// Runs the command, and then keeps the bytecode that it took.
process.on("exit", require("../../dist/js/cli/tfsim.js").saveCodeCache);
