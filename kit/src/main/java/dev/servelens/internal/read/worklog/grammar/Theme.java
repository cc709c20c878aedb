package dev.servelens.internal.read.worklog.grammar;

/** What a heading or a lead-in says about the text under it. */
public enum Theme {
  NONE,
  /** Its settings govern the runs that follow. */
  SETUP,
  RESULTS,
  /** Interpretation: its settings govern nothing, and its figures are mostly restated. */
  FINDINGS,
  TRIED,
  /** Plans: nothing under it has been measured. */
  NEXT,
  /** Goals, estimates and requirements. */
  TARGETS,
  /** Background and remarks. */
  NOTES;

  public boolean isUnmeasured() {
    return this == NEXT || this == TARGETS;
  }
}
