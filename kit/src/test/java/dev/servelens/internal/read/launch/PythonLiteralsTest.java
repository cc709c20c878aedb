package dev.servelens.internal.read.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class PythonLiteralsTest {
  @Test
  void readsANamespaceAndLeavesOutWhatHasNoValue() {
    assertThat(
            PythonLiterals.parse(
                "Namespace(model='a, b', n=4, x=None, on=True, rate=inf, tags=['p', \"q\"],"
                    + " mode=<Mode.FAST: (2, 1)>, f=<function go at 0x7f00>, p=PosixPath('/m')) z=1"))
        .containsExactly(
            Map.entry("model", "a, b"),
            Map.entry("n", 4L),
            Map.entry("on", true),
            Map.entry("rate", Double.POSITIVE_INFINITY),
            Map.entry("tags", List.of("p", "q")),
            Map.entry("mode", "FAST"),
            Map.entry("p", "/m"));
  }

  @Test
  void readsBarePairsPartedByCommasOrSpaces() {
    assertThat(PythonLiterals.parse("name=org/m-7b, chunked=True steps=8, spec=Spec(k=3) last=0.5"))
        .containsExactly(
            Map.entry("name", "org/m-7b"),
            Map.entry("chunked", true),
            Map.entry("steps", 8L),
            Map.entry("spec", Map.of("k", 3L)),
            Map.entry("last", 0.5));
  }

  @Test
  void dropsANumberThatIsCutOff() {
    assertThat(PythonLiterals.parse("{'a': {'b': 1}, 'max_model_len': 81"))
        .containsExactly(Map.entry("a", Map.of("b", 1L)));
  }

  @Test
  void survivesAnyDepth() {
    assertThat(PythonLiterals.parse("a=1, b=" + "[".repeat(100_000))).containsOnlyKeys("a");
  }

  @Property(seed = "11", tries = 2000)
  void whatFollowsADumpChangesNothing(
      @ForAll @Chars({'a', '1', '=', ':', ',', ' ', '(', ')', '{', '}', '[', '<', '>', '\'', '\\'})
          String noise) {
    assertThat(PythonLiterals.parse("first=7, " + noise)).containsEntry("first", 7L);
  }
}
