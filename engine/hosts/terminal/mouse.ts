/** Why this terminal cannot report the mouse, if it cannot. On Windows, older versions of Node discard the reports. */
export function mouseProblem(platform: string, nodeVersion: string): string | undefined {
  const [major = 0, minor = 0] = nodeVersion.split('.').map(Number);
  const passesReports = major > 24 || (major === 24 && minor >= 2) || (major === 22 && minor >= 17);
  if (platform !== 'win32' || passesReports) return undefined;
  return `On Windows, Node ${nodeVersion} gives a terminal no mouse. Use Node 22.17, 24.2 or later, or --display browser.`;
}
