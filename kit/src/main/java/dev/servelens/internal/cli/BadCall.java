package dev.servelens.internal.cli;

/** A call that the command line itself refuses. It is told without a stack trace. */
public final class BadCall extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Phrase problem;

  BadCall(Phrase problem) {
    super(problem.key() + " " + problem.arguments());
    this.problem = problem;
  }

  public Phrase problem() {
    return problem;
  }
}
