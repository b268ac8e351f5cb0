/** @import { Project } from "../project/project.js" */
/** @import { Runner } from "../sandbox/runner.js" */
import { zipFiles } from "../project/archive.js";
import { folderName } from "../project/files.js";
import { filesToPublish } from "../project/settings.js";
import { shareFragment } from "../project/share.js";
import { showDialog } from "./dialogs.js";
import { download, h, inline } from "./dom.js";

/** Chat and mail programs cut longer links. */
const LONG_LINK = 8000;

/** @param {Project} project */
export function showShare({ name, files }) {
  const link = new URL(`#${shareFragment(name, files)}`, location.href).href;
  const input = h("input", {
    value: link,
    readonly: true,
    focus: (event) => event.target.select(),
  });
  const copy = h("button", { class: "primary" }, "Copy link");
  copy.onclick = async () => {
    input.select();
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Press Ctrl+C to copy";
    }
  };
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  showDialog(
    "Share",
    "small",
    h("p", {}, "The link holds the whole project as it is now. Whoever opens it gets a copy."),
    h("label", {}, "Link", input),
    link.length > LONG_LINK &&
      h("p", {}, `It is ${link.length.toLocaleString()} characters long: some apps will cut it.`),
    isLocal && h("p", {}, "It opens only on a computer that runs the playground at this address."),
    h("div", { class: "answers" }, copy),
  );
}

/** @param {Project} project @param {Runner} runner */
export async function showDownload(project, runner) {
  await project.settle();
  const [folder, files] = [folderName(project.name), filesToPublish(project)];
  const status = h("p", { role: "status" });
  /** @param {{currentTarget: HTMLButtonElement}} event */
  async function publish({ currentTarget: button }) {
    button.disabled = true;
    status.className = "";
    status.textContent = "Building your game…";
    try {
      download(`${folder}-web.zip`, await runner.export(folder, files));
      status.textContent = "Done. On itch.io, choose HTML as the kind of project and upload it.";
    } catch (error) {
      status.className = "problem";
      status.textContent = /** @type {Error} */ (error).message;
    }
    button.disabled = false;
  }
  /** @param {string} title @param {string} text @param {(event: any) => unknown} click */
  const choice = (title, text, click) =>
    h("button", { class: "choice", click }, h("b", {}, title), h("span", {}, ...inline(text)));
  showDialog(
    "Download",
    "small",
    choice(
      "Project folder",
      "Your files in a zip. Unpack it and run `bee-web dev`, or drop it here to open it again.",
      () => download(`${folder}.zip`, zipFiles(files, folder)),
    ),
    choice("Game for the web", "A zip that is ready for itch.io, or any web host.", publish),
    status,
  );
}
