// The lab page's paste box: line numbers beside it, and a file read into it.

const box = document.getElementById("scenario");
const gutter = document.querySelector(".numbered .gutter");
const faulty = Number(box.dataset.line);

function number() {
  const lines = box.value.split("\n").map((_, place) => place + 1);
  const mark = Object.assign(document.createElement("mark"), { textContent: faulty });
  if (box.value === box.defaultValue && lines.includes(faulty)) {
    gutter.replaceChildren(lines.slice(0, faulty - 1).map((line) => `${line}\n`).join(""), mark, ["", ...lines.slice(faulty)].join("\n"));
  } else gutter.textContent = lines.join("\n");
  gutter.scrollTop = box.scrollTop;
  return mark;
}

box.addEventListener("input", number);
box.addEventListener("scroll", () => (gutter.scrollTop = box.scrollTop));

document.getElementById("source-file").addEventListener("change", async ({ target }) => {
  if (!target.files.length) return;
  box.value = await target.files[0].text();
  number();
});

box.scrollTop = Math.max(0, number().offsetTop - box.clientHeight / 2);
