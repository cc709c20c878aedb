package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the objects that stand beside a document's results, and of which nothing shows a run. */
final class StrayObjects {
  private static final int DEEPEST = 8;
  private static final Pattern QUOTED =
      Pattern.compile(
          "(?i)(?:\\w{1,30}_)?(?:references?|published|paper|vendor|claimed|literature|previous|prior|baselines|compar\\w{1,9}_to)(?:_\\w{1,40})?");

  private final Names names;

  StrayObjects(Names names) {
    this.names = names;
  }

  /**
   * Figures from elsewhere, unlike the results beside them: the document does not describe them.
   */
  boolean isQuoted(String key, Json object) {
    return QUOTED.matcher(key).matches()
        && beside(key, object).noneMatch(other -> Flattened.areAlike(object.get(key), other))
        && (beside(key, object).findAny().isPresent()
            || object.fields().keySet().stream()
                .anyMatch(other -> !QUOTED.matcher(other).matches() && names.isPerformance(other)));
  }

  /**
   * Whether an object holds a figure or two and no trace of a measurement, under names that the
   * fuller results beside it do not use. A script writes all its runs with the same names.
   */
  boolean isUnconfirmed(String key, Json object) {
    Json member = object.get(key);
    Set<String> used = new HashSet<>();
    if (!isBare(member) || !Vocabulary.stated(key).isEmpty() || Keys.isSingle(key)) {
      return false;
    }
    beside(key, object).filter(other -> !isBare(other)).forEach(other -> collect(other, used, 0));
    return !used.isEmpty()
        && member.fields().keySet().stream()
            .filter(names::isPerformance)
            .anyMatch(name -> !used.contains(name));
  }

  /** Whether it tells of no load, count, length, time or spread. */
  private boolean isBare(Json member) {
    Map<String, Json> fields = member.fields();
    return member.isObject()
        && fields.values().stream().noneMatch(value -> value.isObject() || value.isArray())
        && fields.keySet().stream().filter(names::isPerformance).count() <= 2
        && fields.keySet().stream()
            .filter(name -> member.get(name).isNumber())
            .noneMatch(this::isTrace);
  }

  private boolean isTrace(String name) {
    Meaning meaning = names.meaningOf(name);
    return names.isPerformance(name)
        ? !meaning.stat().equals(Stat.VALUE)
        : meaning.kind() != Meaning.Kind.UNKNOWN || Vocabulary.subject(name).contains("token");
  }

  private Stream<Json> beside(String key, Json object) {
    return object.fields().entrySet().stream()
        .filter(other -> !other.getKey().equals(key) && !QUOTED.matcher(other.getKey()).matches())
        .map(Map.Entry::getValue)
        .filter(names::bearsResults);
  }

  private static void collect(Json value, Set<String> used, int depth) {
    used.addAll(value.fields().keySet());
    if (depth < DEEPEST) {
      Stream.concat(value.fields().values().stream(), value.items().stream().limit(DEEPEST))
          .forEach(inner -> collect(inner, used, depth + 1));
    }
  }
}
