// Saves a figure from the file itself, with no server.
const PRINT_SCALE = 300 / 96;

async function asPng(svgUrl) {
  const image = new Image();
  image.src = svgUrl;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.width * PRINT_SCALE;
  canvas.height = image.height * PRINT_SCALE;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png");
}

for (const button of document.querySelectorAll(".save button")) {
  button.addEventListener("click", async () => {
    const figure = button.closest("figure");
    const svg = new XMLSerializer().serializeToString(figure.querySelector("svg"));
    const svgUrl = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    const link = document.createElement("a");
    link.download = `${figure.dataset.name}.${button.dataset.format}`;
    link.href = button.dataset.format === "png" ? await asPng(svgUrl) : svgUrl;
    link.click();
  });
}
