// A course platform that behaves as Moodle 4.5 does. scorm-again validates the SCORM calls.
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { Lab } from "./lab.js";
import { serve } from "./server.js";

const RUN_TIME = readFileSync(new URL("../node_modules/scorm-again/dist/scorm12.js", import.meta.url), "utf8");

/** Runs in the course page. `values` are those of the attempt with the index `attempt`, by SCORM element. */
function startPlayer(values, attempt) {
  let session;
  let isRunning = false;
  let written = {};
  // Only changed values are sent, and they count as sent before the request. A network error counts as success.
  const store = (finish) => {
    const { "cmi.core.session_time": sessionTime, ...tracked } = written;
    const changed = Object.fromEntries(Object.entries(tracked).filter(([element, value]) => values[element] !== value));
    Object.assign(values, changed);
    const body = JSON.stringify({ attempt, changed, sessionTime: finish ? sessionTime : undefined });
    const request = new XMLHttpRequest();
    try {
      request.open("POST", "commit", false);
      request.send(body);
      return String(request.status === 200);
    } catch {
      return String(navigator.sendBeacon("commit", body));
    }
  };
  window.API = {
    LMSInitialize() {
      session = new Scorm12API({ logLevel: 5 });
      session.loadFromFlattenedJSON(values);
      session.LMSInitialize("");
      const wasRunning = isRunning;
      [isRunning, written] = [true, {}];
      return String(!wasRunning);
    },
    LMSGetValue: (element) => (isRunning ? session.LMSGetValue(element) : ""),
    LMSSetValue(element, value) {
      const isValid = isRunning && session.LMSSetValue(element, value) === "true";
      if (isValid) written[element] = element.includes(".score.") ? String(Number(value)) : value;
      return String(isValid);
    },
    LMSCommit: () => (isRunning ? store(false) : "false"),
    LMSFinish() {
      if (!isRunning) return "false";
      isRunning = false;
      if (!(written["cmi.core.lesson_status"] ?? values["cmi.core.lesson_status"])) {
        written["cmi.core.lesson_status"] = "completed";
      }
      return store(true);
    },
  };
  document.body.innerHTML = '<iframe src="index.html" width=1300 height=740></iframe>';
}

export class Platform {
  /** Each attempt's stored values, and the session times that it was sent. */
  attempts = [];
  commitCount = 0;
  /** "error" answers commits with status 500, "lossy" drops them as if they arrived, and "unreachable" drops every connection. */
  failure = null;

  /** `files` are those of a SCORM package. */
  static async start(page, files) {
    const platform = new Platform();
    const intercept = (request, response) => platform.#handleRequest(request, response);
    platform.site = await serve({ pages: { ...files, "scorm12.js": RUN_TIME }, intercept });
    platform.page = page;
    platform.addAttempt();
    return platform;
  }

  async #handleRequest(request, response) {
    if (this.failure === "unreachable") return request.socket.destroy();
    if (request.url.endsWith("/course.html")) {
      response.setHeader("content-type", "text/html");
      return response.end(
        `<script src="scorm12.js"></script><body><script>(${startPlayer})(${this.launch}, ${this.attempts.length - 1})</script>`,
      );
    }
    if (!request.url.endsWith("/commit")) return false;
    const { attempt, changed, sessionTime } = await json(request);
    this.commitCount++;
    // Values are stored in every mode, even in a preview.
    if (!this.failure) Object.assign(this.attempts[attempt].values, changed);
    if (!this.failure && sessionTime) this.attempts[attempt].sessionTimes.push(sessionTime);
    return response.writeHead(this.failure === "error" ? 500 : 200).end();
  }

  addAttempt(values = {}) {
    this.attempts.push({ values, sessionTimes: [] });
  }

  /** The latest attempt's. */
  get values() {
    return this.attempts.at(-1).values;
  }

  get status() {
    return this.values["cmi.core.lesson_status"];
  }

  /** The best attempt's score. A completed attempt without one is 0. */
  get grade() {
    const graded = this.attempts.filter(
      ({ values }) => "cmi.core.score.raw" in values || values["cmi.core.lesson_status"] === "completed",
    );
    return graded.length ? Math.max(...graded.map(({ values }) => Number(values["cmi.core.score.raw"] ?? 0))) : null;
  }

  /** Opens the latest attempt as a student. A completed one opens in review mode. */
  async enter(mode = this.status === "completed" ? "review" : "normal") {
    await this.page.goto("about:blank");
    this.launch = JSON.stringify({
      ...this.values,
      "cmi.core.student_id": "u-1042",
      "cmi.core.lesson_mode": mode,
      "cmi.core.credit": mode === "normal" ? "credit" : "no-credit",
    });
    await this.page.goto(`${this.site.url}course.html`);
    const student = new Lab(await (await this.page.locator("iframe").elementHandle()).contentFrame());
    await student.ready();
    return student;
  }
}
