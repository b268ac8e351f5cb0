// The playground's page: it opens the project that the address names, and wires up the views.
import { projectAt, withoutAgain } from "./addresses.js";
import { loadApi } from "./catalog.js";
import { Project } from "./project/project.js";
import { eraseExpiredProjects, projectChanges, savesChanges } from "./project/store.js";
import { droppedFiles, readUploads } from "./project/uploads.js";
import { Tester } from "./sandbox/tester.js";
import { commandFor } from "./shortcuts.js";
import { showRisk } from "./views/backup.js";
import { choose, closeDialogs, notify, reporting } from "./views/dialogs.js";
import { part } from "./views/dom.js";
import { showExamples, showLessons } from "./views/gallery.js";
import { setUpDropping, setUpPhoneLayout, setUpSeparator, setUpTheme } from "./views/layout.js";
import { showLesson } from "./views/lesson.js";
import { showProjects } from "./views/projects.js";
import { showDownload, showShare } from "./views/sharing.js";
import { Stage } from "./views/stage.js";
import { placeUpload } from "./views/uploading.js";
import { showTests } from "./views/verdicts.js";
import { Workspace } from "./views/workspace.js";

const SAVE_STATUS = {
  untouched: "",
  saving: "Saving…",
  saved: "Saved",
  failed: "Not saved",
  deleted: "Deleted",
};

let project = new Project("", new Map());
/** The fragment of `project`, to go back to if another cannot be opened. */
let address = "";
let navigations = 0;
/** @type {HTMLElement | null} the notice that `project` cannot be saved, until it can */
let warning = null;

const nameInput = /** @type {HTMLInputElement} */ (part("name"));
const picker = /** @type {HTMLInputElement} */ (part("picker"));
const workspace = new Workspace(project);
const stage = new Stage(workspace, obey);
const tester = new Tester(stage.runner);

async function run() {
  const running = project;
  // Stored first, in case the game takes the tab down with it.
  await running.settle();
  if (running === project && project.files.size) await stage.run(project);
}

/** @param {string | undefined} command */
function obey(command) {
  if (command === "run") run();
  if (command === "save" && project.status !== "saved") project.save();
  if (command === "save") stage.apply();
  if (command === "stop") stage.runner.stop();
  if (command === "stop" || command === "edit") workspace.focusCode();
}

/** Whether the project can be left: it is stored, or its author does not mind. */
async function mayLeave() {
  await project.settle();
  if (project.status !== "failed") return true;
  const text = `"${project.name}" could not be saved. Stay, and use Download to keep it.`;
  return (await choose("Lose your changes?", text, ["Stay", "Leave"])) === "Leave";
}

/** @param {Project} opened */
function show(opened) {
  stage.clear();
  // Their questions were about the project that is being left.
  closeDialogs();
  tester.dismiss();
  project = opened;
  dropWarning();
  opened.addEventListener("status", () => opened === project && showStatus());
  opened.addEventListener("forked", () =>
    notify(`Another tab has changed this project, so your work here goes on as "${opened.name}".`),
  );
  opened.addEventListener("followed", () => {
    if (opened !== project) return;
    nameInput.value = opened.name;
    workspace.refresh();
  });
  workspace.setProject(opened);
  showLesson(opened, workspace, tester);
  showStatus();
}

function showStatus() {
  part("saved").textContent = SAVE_STATUS[project.status];
  part("saved").dataset.status = project.status;
  if (document.activeElement !== nameInput) nameInput.value = project.name;
  document.title = `${project.name} · bee_web playground`;
  showRisk(project);
  if (project.id) setAddress(`project=${project.id}`);
  if (project.status === "failed") {
    const text = `This browser could not save the project (${project.failure}).`;
    warning ??= notify(`${text} Use Download to keep your work.`, "problem");
  } else if (project.status !== "saving") dropWarning();
}

function dropWarning() {
  warning?.remove();
  warning = null;
}

/** @param {string} fragment */
function setAddress(fragment) {
  if (fragment === address && location.hash.slice(1) === address) return;
  address = fragment;
  history.replaceState(null, "", `#${fragment}`);
}

/** @param {string} fragment */
async function navigate(fragment) {
  const navigation = ++navigations;
  const isFirst = !project.files.size;
  try {
    await project.settle();
    const opened = await projectAt(fragment);
    if (!(await mayLeave()) || navigation !== navigations) return;
    // The game's last saves are stored before the next game's are read: they may be the same ones.
    await stage.clear();
    await project.settle();
    await opened.refresh();
    if (navigation !== navigations) return;
    if (!opened.id && withoutAgain(fragment) !== fragment) opened.clearSaves();
    setAddress(withoutAgain(fragment));
    show(opened);
    // A reload must be a way out of a game that freezes the tab.
    if (!isFirst || !opened.id) run();
  } catch (error) {
    notify(/** @type {Error} */ (error).message, "problem");
    if (isFirst && fragment !== "new") await navigate(fragment ? "" : "new");
  } finally {
    if (navigation === navigations) setAddress(address);
  }
}

/** @param {import("./project/uploads.js").Upload[]} uploads */
async function takeUploads(uploads) {
  const target = project;
  const upload = await readUploads(uploads);
  const place = await placeUpload(upload, target.name);
  if (place === "add") {
    if (target !== project) throw new Error("Nothing was added, as another project is open now.");
    return stage.applyUpload(await workspace.add(upload.files));
  }
  if (!place || !(await mayLeave())) return;
  navigations++;
  history.pushState(null, "", location.href);
  show(place);
  const { files } = place;
  place.save();
  run();
  await place.settle();
  // What was just uploaded is a copy.
  if (place.files === files) place.markDownloaded();
}

function manageProjects() {
  showProjects(project, async () => {
    await navigate("new");
    manageProjects();
  });
}

setUpTheme();
setUpPhoneLayout();
setUpSeparator("stage-width");
setUpSeparator("panel-height");
setUpDropping(reporting(async (transfer) => takeUploads(await droppedFiles(transfer))));
picker.onchange = reporting(() => {
  const chosen = [...(picker.files ?? [])];
  picker.value = "";
  return takeUploads(chosen.map((file) => [file.name, file]));
});
nameInput.oninput = () => project.rename(nameInput.value);
nameInput.onblur = showStatus;
nameInput.onkeydown = ({ key }) => key !== "Enter" || nameInput.blur();
part("add-files").onclick = () => picker.click();
part("run").onclick = part("big-run").onclick = run;
part("run-tests").onclick = () => showTests(project, workspace, tester);
part("show-lessons").onclick = showLessons;
part("show-examples").onclick = showExamples;
part("show-projects").onclick = manageProjects;
part("share").onclick = reporting(() => showShare(project));
part("download").onclick = part("risk").onclick = () =>
  showDownload(project, stage.runner, () => workspace.refresh());
part("help").onclick = () => /** @type {HTMLDialogElement} */ (part("keys")).showModal();
addEventListener("keydown", (event) => obey(commandFor(event)), { capture: true });
addEventListener("hashchange", ({ newURL }) => navigate(new URL(newURL).hash.slice(1)));
projectChanges.onmessage = ({ data }) => project.follow(data);
// A tab that the browser froze in the background has missed those messages.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && project.id) project.follow({ id: project.id });
});
savesChanges.onmessage = ({ data: { owner, changes } }) => {
  if (owner !== project.savesKey) return;
  project.followSaves(changes);
  stage.runner.changeSaves(project, changes);
};
addEventListener("beforeunload", (event) => {
  if (project.status === "saving" || project.status === "failed") event.preventDefault();
});

document.body.classList.add("started");
navigate(location.hash.slice(1));
eraseExpiredProjects().catch(() => {});
reporting(async () => {
  workspace.api = await loadApi();
})();
