package dev.servelens.internal.advise;

import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.fit.Levels;
import dev.servelens.internal.read.launch.EngineFlags;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Writes the command that starts a server with a point's settings. */
final class ServerCommand {

  private static final Set<String> USUALLY_ONE =
      Set.of(Setting.TP, Setting.PP, Setting.DP, Setting.EP, Setting.NUM_SCHEDULER_STEPS);

  private final String engine;
  private final Dialect dialect;
  private final Inputs point;
  private final List<String> varying;

  ServerCommand(String engine, Dialect dialect, Inputs point, List<String> varying) {
    this.engine = engine;
    this.dialect = dialect;
    this.point = inEngineTerms(engine, point);
    this.varying = varying;
  }

  /** The others are varying flags that the server's own log or launch line showed. */
  String text(List<String> others) {
    if (engine.equals(Engines.OLLAMA)) {
      return withFlags(new Shell(), name -> true).raw(dialect.program()).toString();
    }
    Shell shell =
        withFlags(
            new Shell().raw(dialect.program()).wordOr(point.get(Setting.MODEL), "MODEL"),
            name -> true);
    for (String name : others) {
      String flag = name.substring(Setting.ARG.length());
      String spelt = engine.equals(Engines.TRTLLM) ? flag : flag.replace('_', '-');
      put(
          shell,
          point.get(name) instanceof Boolean
              ? "--" + spelt + "|" + (engine.equals(Engines.VLLM) ? "--no-" + spelt : "")
              : "--" + spelt,
          point.get(name));
    }
    return shell.toString();
  }

  /** Adds the engine's flags for the settings wanted. */
  Shell withFlags(Shell shell, Predicate<String> wanted) {
    for (Map.Entry<String, String> flag : dialect.flags().entrySet()) {
      String name = flag.getKey();
      if (wanted.test(name) && (varying.contains(name) || !isUsual(name, point.get(name)))) {
        put(shell, flag.getValue(), point.get(name));
      }
    }
    return shell;
  }

  /** A value that every engine takes by itself is left out, unless the setting varies. */
  private static boolean isUsual(String name, Object value) {
    return name.equals(Setting.KV_CACHE_DTYPE)
        ? value.equals("auto") || value.equals("f16")
        : USUALLY_ONE.contains(name) && value.equals(1L);
  }

  private static void put(Shell shell, String flag, Object value) {
    int bar = flag.indexOf('|');
    if (bar < 0) {
      shell.option(flag, value instanceof Boolean on ? (Object) (on ? 1L : 0L) : value);
    } else if (value instanceof Boolean on) {
      String word = on ? flag.substring(0, bar) : flag.substring(bar + 1);
      if (!word.isEmpty()) {
        shell.word(word);
      }
    }
  }

  /** Restates the settings that an engine's flags count differently. */
  private static Inputs inEngineTerms(String engine, Inputs given) {
    Inputs point = given;
    if (!(point.positive(Setting.SPEC_TOKENS, 0) > 0)) {
      point = point.with(Setting.SPEC_TOKENS, Inputs.UNSET);
    }
    return switch (engine) {
      case Engines.VLLM ->
          point.positive(Setting.EP, 1) > 1
              ? point.with("arg.enable_expert_parallel", true)
              : point;
      case Engines.SGLANG -> forSglang(point);
      case Engines.LLAMA_CPP -> forLlamaCpp(point);
      default -> point;
    };
  }

  private static Inputs forSglang(Inputs given) {
    Inputs point =
        given.get(Setting.CHUNKED_PREFILL).equals(false)
            ? given.with(Setting.MAX_NUM_BATCHED_TOKENS, -1L)
            : given;
    return point.has(Setting.SPEC_TOKENS)
        ? point.with(Setting.SPEC_TOKENS, Levels.number(point.positive(Setting.SPEC_TOKENS, 0) + 1))
        : point;
  }

  /**
   * Its context is that of all slots together, unless they share one; its two caches have a type
   * each.
   */
  private static Inputs forLlamaCpp(Inputs given) {
    double slots =
        given.get("arg.kv_unified").equals(true) ? 1 : given.positive(Setting.MAX_NUM_SEQS, 1);
    Inputs point =
        given.has(Setting.MAX_MODEL_LEN)
            ? given.with(
                Setting.MAX_MODEL_LEN,
                Levels.number(slots * given.positive(Setting.MAX_MODEL_LEN, 0)))
            : given;
    boolean quantised = !point.get(Setting.KV_CACHE_DTYPE).equals("f16");
    return quantised && !point.has(EngineFlags.CACHE_TYPE_V)
        ? point.with(EngineFlags.CACHE_TYPE_V, point.get(Setting.KV_CACHE_DTYPE))
        : point;
  }
}
