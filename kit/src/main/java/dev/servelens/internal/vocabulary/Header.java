package dev.servelens.internal.vocabulary;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * A column's name reduced to standard words, so that {@code P99 Time-to-First-Token (ms)} and
 * {@code ttft_ms_p99} are the same.
 *
 * @param plain the name in lower case with underscores
 * @param words what is left without the statistic, the unit and words that add nothing
 */
record Header(String plain, Set<String> words, Stat stat, String unit) {
  private static final Pattern HUMP =
      Pattern.compile("(?<=[a-z]{2})(?=[A-Z][a-z]|[A-Z]{2}|P\\d)|(?<=[A-Z]{3})(?=[A-Z][a-z])");
  private static final Pattern BREAK =
      Pattern.compile("(?:[^\\p{L}\\p{N}.]|(?<!\\d)\\.|\\.(?!\\d))");
  private static final Pattern RANK =
      Pattern.compile(
          "(?<![\\d.])(?<rank>\\d{1,2}(?:\\.\\d)?)(?:%|th[ _]percentile|分位)|percentile[ _](?<after>\\d{2})");

  /** Each row is a word, then phrases that mean it; a row may use the words of those above it. */
  private static final List<String[]> PHRASES =
      """
      token|tokens|toks|tok|词元
      request|requests|reqs|req|queries|query
      s|sec|secs|second|seconds
      ms|毫秒|msec|millis|milliseconds
      ttft|time to first token|time to 1st token|first token latency|first token time|first token|首 token 延迟|首 token 时延|首 token 时间|首 token 耗时|首字延迟|首字时延|首包延迟
      tpot|time per output token|time per token|per token latency|latency per token|每 token 延迟|每 token 时延|每 token 耗时|单 token 生成时间
      itl|inter token latency|inter token|time between token|tbt|token 间延迟|token 间时延
      ms|ms per token
      tps|token per s|tokenpers|tokensec|token ps|token s|tokps|t per s|t s|每秒 token 数
      rps|request per s|request s|每秒请求数
      rpm|request per min|request per minute
      user|per user|per request|per stream|per client|single stream|单请求|单用户|单路|每用户
      e2e|end to end|e2el|端到端|response time|响应时间
      duration|wall time|wall clock|total time|elapsed time|time taken|run time|runtime|elapsed|wall|总耗时|总时间|测试时长
      std|std dev|standard deviation|标准差
      mean|平均|均值
      p50|中位数
      max|最大
      min|最小
      s|秒
      throughput|吞吐量|吞吐率|吞吐|tput|thpt|speed|速度
      latency|latencies|lat|延迟|时延|延时
      success rate|成功率
      cache hit rate|缓存命中率
      output|out|gen|generated|generation|generate|completion|输出|生成
      input|in|prompt|prefill|pp|输入|预填充
      decode|decoding|tg|解码
      total|总
      aggregate|agg|aggregated|overall|system|combined|整体
      completed|successful|succeeded|succeed|successes|ok|成功
      failed|errs|failures|failure|errors|error|fail|err|失败
      request|请求
      length|len|长度
      memory|mem|显存
      util|utilization|utilisation|利用率
      accept|acceptance
      pct|percent|percentage
      """
          .lines()
          .map(row -> row.split("\\|"))
          .toList();

  private static final Set<String> UNITS =
      Set.of("ms", "s", "us", "µs", "ns", "pct", "gb", "gib", "mb", "mib", "w");
  private static final Set<String> FILLERS =
      Set.of(
          "",
          "metrics",
          "metric",
          "results",
          "result",
          "summary",
          "stats",
          "statistics",
          "perf",
          "performance",
          "value",
          "of",
          "the",
          "num",
          "number",
          "n",
          "count",
          "client",
          "measured",
          "actual",
          "achieved",
          "observed",
          "benchmark",
          "test",
          "quantiles",
          "by",
          "percentiles",
          "数",
          "量");

  static Header of(String text) {
    String lower = HUMP.matcher(text).replaceAll(" ").toLowerCase(Locale.ROOT);
    String ranked =
        RANK.matcher(lower)
            .replaceAll(" p${rank}${after} ")
            .replace("%", " pct ")
            .replace("/", " per ");
    String phrase =
        " " + String.join(" ", split(ranked.replaceAll("(\\p{IsHan}++)", " $1 "))) + " ";
    for (String[] row : PHRASES) {
      for (int i = 1; i < row.length; i++) {
        phrase = replaced(phrase, row[i], row[0]);
      }
    }
    Set<String> words = new TreeSet<>();
    Stat stat = Stat.VALUE;
    String unit = "";
    for (String word : split(phrase)) {
      Optional<Stat> named = Stat.spelt(word);
      if (named.isPresent() && stat.isPlain()) {
        stat = named.get();
      } else if (UNITS.contains(word)) {
        unit = word;
      } else if (!FILLERS.contains(word) && !named.equals(Optional.of(Stat.MEAN))) {
        words.add(word);
      }
    }
    return new Header(String.join("_", split(lower)), words, stat, unit);
  }

  /** The words in alphabetical order, joined by underscores. */
  String key() {
    return String.join("_", words);
  }

  /** Chinese has no spaces between words, so its phrases are found inside others. */
  private static String replaced(String phrase, String from, String to) {
    String before = Character.isIdeographic(from.charAt(0)) ? "" : " ";
    String after = Character.isIdeographic(from.charAt(from.length() - 1)) ? "" : " ";
    return phrase.contains(from)
        ? phrase.replace(before + from + after, " " + to + " ").replaceAll(" {2,}+", " ")
        : phrase;
  }

  private static List<String> split(String text) {
    return BREAK.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
  }
}
