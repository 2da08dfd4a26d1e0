import { BankError } from "./bank-error";
import { type Classifier, createClassifier } from "./classifier/create-classifier";
import { starterCatalog } from "./generated/starterCatalog";
import type { Pattern } from "./knowledge/pattern-schema";
import { type BankDocument, listDocuments } from "./markdown/documents";
import { exportMarkdown } from "./markdown/export-markdown";
import { addToCatalog, readCatalogs } from "./memory/catalogs";
import type { Location, Scope } from "./memory/folders";
import type { Problem } from "./memory/read-shelf";
import { slugOf } from "./memory/slug";
import type { NewTrajectory, Trajectory } from "./memory/trajectory-schema";
import { readPatterns } from "./memory/user-patterns";

/** The built-in knowledge with the project's and the user's, as it was when opened, plus what it has recorded since. */
export interface Bank extends Classifier {
  readonly patterns: readonly Pattern[];
  /** The project's, the user's, then the worked examples. */
  readonly trajectories: readonly Trajectory[];
  /** Pattern and catalog files that could not be used. Show them to the user. */
  readonly problems: readonly Problem[];
  list(): Omit<BankDocument, "markdown">[];
  show(id: string): BankDocument;
  record(trajectory: NewTrajectory, options?: { scope?: Scope }): Promise<Trajectory>;
  /** Writes the bank as Markdown and returns the files' paths. The user's own trajectories stay private. */
  export(folder: string): Promise<string[]>;
}

export async function openBank(location: Location = {}): Promise<Bank> {
  const problems: Problem[] = [];
  const patterns = await readPatterns(location, problems);
  const trajectories = [...(await readCatalogs(location, problems)), ...starterCatalog];
  let built: Classifier | undefined;
  const classifier = () => {
    built ??= createClassifier({ patterns, trajectories });
    return built;
  };

  return {
    patterns,
    trajectories,
    problems,
    classify: (symptom, options) => classifier().classify(symptom, options),
    search(text, { limit, domain } = {}) {
      const domains = [...new Set(trajectories.map((one) => one.domain))].sort();
      const known = domains.find((one) => slugOf(one) === slugOf(domain ?? ""));
      if (domain && !known) throw new BankError(`There is no catalog ${domain}. They are ${domains.join(", ")}.`);
      return classifier().search(text, { limit, domain: known });
    },
    list: () => listDocuments({ patterns, trajectories }).map(({ id, kind, title }) => ({ id, kind, title })),
    show(id) {
      const found = listDocuments({ patterns, trajectories }).find((one) => one.id.toLowerCase() === id.toLowerCase());
      if (!found) throw new BankError(`The bank holds nothing named ${id}. "faultpath bank show" lists what it holds.`);
      return found;
    },
    async record(entry, { scope = "project" } = {}) {
      if (entry.pattern && !patterns.some(({ id }) => id === entry.pattern)) {
        throw new BankError(`There is no pattern ${entry.pattern}. Use an id such as P03, or leave the pattern out.`);
      }
      const trajectory = await addToCatalog(entry, scope, location);
      trajectories.unshift(trajectory);
      built = undefined;
      return trajectory;
    },
    export: (folder) =>
      exportMarkdown(folder, { patterns, trajectories: trajectories.filter(({ scope }) => scope !== "user") }),
  };
}
