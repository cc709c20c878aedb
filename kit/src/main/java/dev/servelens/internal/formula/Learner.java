package dev.servelens.internal.formula;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Message;
import java.util.stream.Stream;

/** The ways to fit a formula. */
public enum Learner implements Coded {
  OLS,
  RIDGE,
  LASSO,
  FOREST,
  BOOSTING;

  @Override
  public String labelPrefix() {
    return "formula.method";
  }

  public static Learner named(String name) {
    return Coded.parse(Learner.class, name.strip())
        .orElseThrow(
            () ->
                new InputException(
                    Message.of("formula.method")
                        .with("name", name)
                        .with("names", Stream.of(values()).map(Learner::code).toList())));
  }

  boolean isPenalised() {
    return this == RIDGE || this == LASSO;
  }

  boolean isTrees() {
    return this == FOREST || this == BOOSTING;
  }
}
