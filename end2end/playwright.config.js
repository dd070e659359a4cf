import { defineConfig } from "@playwright/test";
import { launchOptions } from "./launch.js";

export default defineConfig({
  outputDir: "test-results",
  reporter: "dot",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  // These timeouts only end a test that hangs. A slow machine must stay well inside them.
  timeout: 600_000,
  maxFailures: 8,
  expect: { timeout: 60_000, toPass: { timeout: 120_000 } },
  use: {
    launchOptions,
    viewport: { width: 1366, height: 768 },
    locale: "en-US",
    actionTimeout: 60_000,
    // Pictures can be compared only when they are still.
    contextOptions: { reducedMotion: "reduce" },
  },
});
