export const TYPESCRIPT = `// task: tell Sam I am on my way
await openApp("Messages"); await tapText("Sam"); await tapText("Message");
await typeText("On my way"); await tapUi("Send");
console.log((await waitForText("Delivered")).text);
`;

export const PYTHON = `# task: tell Sam I am on my way
open_app("Messages"); tap_text("Sam"); tap_text("Message")
type_text("On my way"); tap_ui("Send")
print(wait_for_text("Delivered")["text"])
`;

/** Prints the words that OCR finds in the pixels of Settings. */
export const OCR = `// task: read pixels
await openApp("Settings"); await waitStable();
console.log((await ocrPixels()).map((box) => box.text).join(" "));
`;
