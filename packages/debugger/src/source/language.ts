export type Language = "javascript" | "python" | "java";

export function languageOf(file: string): Language | undefined {
  if (/\.([cm]?[jt]s|[jt]sx)$/.test(file)) return "javascript";
  if (file.endsWith(".py")) return "python";
  return file.endsWith(".java") ? "java" : undefined;
}
