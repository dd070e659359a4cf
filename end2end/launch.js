/** How tests and benchmarks start the Chromium that the scripts find, or else the one that Playwright installs. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};
