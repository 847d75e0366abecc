// A list of rules that shows only those being changed, with a menu that adds another.

function setUp(picker) {
  const rules = [...picker.querySelectorAll("[data-rule]")];
  const menu = picker.querySelector("[data-add]");
  const controlOf = (rule) => rule.querySelector("input, select");

  function list() {
    const left = rules.flatMap((rule, place) => (rule.hidden ? [new Option(rule.dataset.rule, place)] : []));
    menu.replaceChildren(new Option("Choose one…", ""), ...left);
    menu.parentNode.hidden = !left.length;
  }

  menu.addEventListener("change", () => {
    const rule = rules[menu.value];
    rule.hidden = false;
    menu.parentNode.before(rule);
    controlOf(rule).value = rule.querySelector("[data-other]")?.value ?? "";
    controlOf(rule).focus();
    list();
  });

  for (const rule of rules) {
    const drop = rule.querySelector("[data-drop]");
    rule.hidden = !controlOf(rule).value;
    drop.hidden = false;
    drop.addEventListener("click", () => {
      controlOf(rule).value = "";
      rule.hidden = true;
      list();
      menu.focus();
    });
  }
  list();
}

document.querySelectorAll(".rule-picker").forEach(setUp);
