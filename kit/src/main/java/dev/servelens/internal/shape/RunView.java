package dev.servelens.internal.shape;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.study.Dataset;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run as a user's code reads it, by names. It remembers what was asked for. */
public final class RunView {
  private static final double NUDGE = 1.01;

  private final Variables variables;
  private final BenchRun run;
  private final @Nullable Variable nudged;
  private final Set<Variable> asked = Collections.synchronizedSet(new LinkedHashSet<>());

  public RunView(Dataset data, BenchRun run) {
    this(Variables.of(data), run, null);
  }

  private RunView(Variables variables, BenchRun run, @Nullable Variable nudged) {
    this.variables = variables;
    this.run = run;
    this.nudged = nudged;
  }

  public BenchRun run() {
    return run;
  }

  /** Empty when the run has none; a name that means nothing is refused. */
  public Optional<Object> value(String name) {
    Variable variable = variables.required(name);
    asked.add(variable);
    return variable.of(run);
  }

  /** NaN when the run has none. */
  public double number(String name) {
    double value = value(name).map(known -> Expression.number(name, known)).orElse(Double.NaN);
    return variables.required(name).equals(nudged) ? value * NUDGE : value;
  }

  List<Variable> asked() {
    return List.copyOf(asked);
  }

  /** The same run with one figure a little higher. */
  RunView raising(Variable variable) {
    return new RunView(variables, run, variable);
  }
}
