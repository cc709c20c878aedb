package dev.servelens.internal.read.log;

import java.util.HashMap;
import java.util.Map;

/** Tells an SGLang start's target model from its draft model, whose lines look the same. */
final class SglangState {
  private final Map<Double, Double> speakers = new HashMap<>();
  private String modelType = "";
  private String firstRank = "";
  private int pools;
  private int targetPools = 1;
  private double draftTokens = Double.NaN;

  /** Whether weights of this type are the target model's, which loads first. */
  boolean isTarget(String type) {
    if (modelType.isEmpty()) {
      modelType = type;
    }
    return modelType.equals(type);
  }

  /** A sliding-window model has two pools. */
  void slidingWindow() {
    targetPools = pools == 0 ? 2 : targetPools;
  }

  /** Whether this is one of the target model's pools on the first rank that printed any. */
  boolean countsPool(String rank) {
    if (pools == 0) {
      firstRank = rank;
    }
    return firstRank.equals(rank) && ++pools <= targetPools;
  }

  /** Whether this is the first rank of its data-parallel engine that was asked about. */
  boolean speaksForEngine(double engine, double rank) {
    return speakers.computeIfAbsent(engine, first -> rank).equals(rank);
  }

  void draftTokens(double count) {
    draftTokens = count;
  }

  /** Accepted over drafted tokens, as vLLM defines it; SGLang's printed rate has two meanings. */
  double acceptRate(double acceptLength) {
    return draftTokens > 0 ? LogFacts.sum(acceptLength, -1) / draftTokens : Double.NaN;
  }
}
