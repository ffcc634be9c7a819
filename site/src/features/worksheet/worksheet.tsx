/** Replaces a lab's page with all its steps, as a worksheet, while the browser prints it. */
import { render } from "preact";
import { gettext } from "../../i18n";
import type { Lab, Question, Step } from "../../protocol/page-data";
import { MAIN_FILE } from "../../protocol/project";
import { Prose } from "../lesson/Prose";
import { listUnits } from "../questions/marking";
import { listPrintedStarters, type PrintedStarter } from "./starters";

const WRITTEN_ANSWER_LINE_COUNT = 5;
/** Long enough for the first run's downloads to have started. */
const IMAGE_PRELOAD_DELAY_MS = 2000;

function PrintedQuestion({ question }: { question: Question }) {
  const { kind, html, options } = question;
  const lineCount = kind === "written" ? WRITTEN_ANSWER_LINE_COUNT : Number(options.length === 0);
  return (
    <>
      <Prose html={html} />
      {options.map((option) => (
        <div class={`printed-option ${kind}`}>
          <Prose html={option.html} />
        </div>
      ))}
      {Array.from({ length: lineCount }, () => (
        <div class="answer-line">{kind === "number" && listUnits(question)[0]}</div>
      ))}
    </>
  );
}

function Starter({ starter: { files, baseStepNumber: number } }: { starter: PrintedStarter }) {
  return (
    <div class="prose">
      {files.map(({ path, code }) => (
        <>
          <h3>{path === MAIN_FILE && files.length === 1 ? gettext("Starter code") : path}</h3>
          <pre>{code}</pre>
        </>
      ))}
      {number !== undefined && (
        <p class="base-step">
          {files.length > 0
            ? gettext("The other files are as you left them in step {number}.", { number })
            : gettext("Continue with your program from step {number}.", { number })}
        </p>
      )}
    </div>
  );
}

function Worksheet({ lab, siteTitle }: { lab: Lab; siteTitle: string }) {
  const starters = listPrintedStarters(lab.steps);
  const hasHeading = (step: Step) => lab.steps.length > 1 || step.title !== lab.title;
  return (
    <>
      <header>
        <span>{siteTitle}</span>
        <span class="name-line">{gettext("Name:")}</span>
      </header>
      <h1>{lab.title}</h1>
      <Prose html={lab.intro} />
      {lab.steps.map((step, index) => (
        <section>
          {hasHeading(step) && <h2>{`${index + 1}. ${step.title}`}</h2>}
          <Prose html={step.html} />
          {starters[index] && <Starter starter={starters[index]} />}
        </section>
      ))}
    </>
  );
}

function createWorksheet(lab: Lab): HTMLElement {
  const worksheet = Object.assign(document.createElement("article"), { className: "worksheet" });
  const siteTitle = document.querySelector(".brand")?.textContent ?? "";
  render(<Worksheet lab={lab} siteTitle={siteTitle} />, worksheet);
  const questions = lab.steps.flatMap((step) => step.questions);
  for (const [index, placeholder] of worksheet.querySelectorAll("[data-question]").entries()) {
    const question = questions[index];
    if (question) render(<PrintedQuestion question={question} />, placeholder);
  }
  return worksheet;
}

export function installWorksheet(lab: Lab): void {
  let worksheet: HTMLElement | undefined;
  // A browser does not wait for an image that is first requested in `beforeprint`.
  if (JSON.stringify(lab).includes("<img ")) {
    setTimeout(() => {
      worksheet ??= createWorksheet(lab);
    }, IMAGE_PRELOAD_DELAY_MS);
  }
  addEventListener("beforeprint", () => {
    worksheet ??= createWorksheet(lab);
    document.body.append(worksheet);
  });
  addEventListener("afterprint", () => worksheet?.remove());
}
