package dev.servelens;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.evidence.Noise;
import dev.servelens.internal.evidence.Student;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.RunIdentity;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LayersTest {
  private static final JavaClasses KIT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.servelens");

  /** A package uses only those before it; the API stands between render and cli. */
  private static final List<String> LAYERS =
      List.of(
          "vocabulary",
          "dialect",
          "record",
          "doc",
          "sketch",
          "source",
          "read",
          "study",
          "evidence",
          "energy",
          "kv",
          "diagnose",
          "check",
          "compare",
          "fit",
          "advise",
          "plan",
          "opening",
          "tables",
          "shape",
          "plot",
          "formula",
          "explain",
          "decision",
          "report",
          "progress",
          "render",
          "",
          "cli");

  private static String pattern(String layer) {
    return layer.isEmpty() ? "dev.servelens" : "dev.servelens.internal." + layer + "..";
  }

  static IntStream lowerLayers() {
    return IntStream.range(0, LAYERS.size() - 1);
  }

  @ParameterizedTest
  @MethodSource("lowerLayers")
  void dataFlowsOneWay(int layer) {
    noClasses()
        .that()
        .resideInAPackage(pattern(LAYERS.get(layer)))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            LAYERS.stream().skip(layer + 1).map(LayersTest::pattern).toArray(String[]::new))
        .check(KIT);
  }

  @Test
  void heavyLibrariesStayAtTheEdges() {
    Map<String, List<String>> homes =
        Map.of(
            "tech.tablesaw..",
            List.of(""),
            "org.jfree..",
            List.of("render", ""),
            "org.apache.poi..",
            List.of("render", "read"),
            "org.apache.parquet..",
            List.of("source", "render"),
            "smile..",
            List.of("fit", "formula", ""));
    homes.forEach(
        (library, layers) ->
            noClasses()
                .that()
                .resideOutsideOfPackages(
                    layers.stream().map(LayersTest::pattern).toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(KIT));
  }

  @Test
  void nothingOpensAConnection() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.net\\.(http\\..*|.*Socket.*|(Http)?URLConnection|InetAddress)|java\\.nio\\.channels\\..*Socket.*")
        .check(KIT);
  }

  /**
   * Models, logs and power samples have percentiles of their own, which are not of runs. A workbook
   * works out what its own formulas give.
   */
  @Test
  void onlyTheEvidenceGroupsAveragesOrTestsRuns() {
    String[] answers =
        LAYERS.stream()
            .dropWhile(layer -> !layer.equals("evidence"))
            .skip(1)
            .map(LayersTest::pattern)
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAnyPackage(answers)
        .and()
        .haveNameNotMatching(
            ".*\\.(fit\\.model\\..*|formula\\.(Regression|Contest.*)|SteadyIntervals|Observation|Ratio|ServerReport|EnergyReport|RunCells)")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(RunIdentity.class, Percentiles.class, Noise.class, Student.class)
        .orShould()
        .callMethod(Quantity.class, "median", List.class)
        .check(KIT);
  }

  /** The rewriter and the workbook only copy charts that exist. */
  @Test
  void builtInChartsAndUsersPlotsShareOneGrammar() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(Sketch|Rewriter|NativeCharts|Chart\\$Plot)")
        .should()
        .callConstructorWhere(target(owner(equivalentTo(Chart.Plot.class))))
        .check(KIT);
  }

  @Test
  void noClassNameIsUsedTwice() {
    assertThat(
            KIT.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void everyPackageHasALayer() {
    classes()
        .should()
        .resideInAnyPackage(LAYERS.stream().map(LayersTest::pattern).toArray(String[]::new))
        .check(KIT);
  }
}
