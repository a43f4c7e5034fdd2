// Marks the exercises. Each lesson loads this file before its first one.

// The right result of each exercise: rows are separated by "|" and values by ",".
// Column names are free, and numbers need only be right to two decimal places.
Map<String, String> RIGHT_ANSWERS = Map.ofEntries(
    Map.entry("1.1", "67"),
    Map.entry("1.2", "2022-08-04,29.5|2024-07-02,29.4|2024-08-04,29.3"),
    Map.entry("2.1", "10,27.117|40,28.509"),
    Map.entry("2.2", "P01,13|P04,13"),
    Map.entry("3.1", "7629"),
    Map.entry("3.2", "orderBy"),
    Map.entry("4.1", "junior,151|senior,49"),
    Map.entry("4.2", "680030"),
    Map.entry("5.1", "Engineering,19|Support,10|Sales,9|Finance,9"),
    Map.entry("5.2", "Porto,123000|Ghent,77000|Turin,74000"),
    Map.entry("6.1", "2022,10|2023,10|2024,13"),
    Map.entry("6.2", "2,110.333|12,109.667|1,104"),
    Map.entry("7.1", "10"),
    Map.entry("7.2", "01067,1374.9|04109,2013.8|50667,848.4|80331,1604.4"),
    Map.entry("8.1", "8.8"),
    Map.entry("8.2", "76.9"),
    Map.entry("9.1", "21,235514.2|19,234700.33|8,231121.93"),
    Map.entry("9.2", "database"));

void check(String exercise, Object answer) {
    if (answer == null) {
        System.out.println("Exercise " + exercise + " is waiting for your answer.");
        return;
    }
    display(answer);
    String fault = faultIn(rowsOf(answer), RIGHT_ANSWERS.get(exercise).split("\\|"));
    System.out.println("Exercise " + exercise + (fault == null ? " is right." : " is not right yet: " + fault));
}

List<String> rowsOf(Object answer) {
    if (answer instanceof Dataset<?> dataset) {
        return rowsOf(pd.of(dataset));
    }
    if (answer instanceof Tabular table) {
        return table.toFrame().head(100).toCsv().replace("\"", "").lines().skip(1).toList();
    }
    return List.of(answer.toString());
}

String faultIn(List<String> rows, String[] right) {
    if (rows.size() != right.length) {
        return "it should have " + right.length + (right.length == 1 ? " row." : " rows.");
    }
    for (int row = 0; row < right.length; row++) {
        String[] given = rows.get(row).split(",", -1);
        String[] wanted = right[row].split(",", -1);
        if (given.length != wanted.length) {
            return "it should have " + wanted.length + (wanted.length == 1 ? " column." : " columns.");
        }
        for (int column = 0; column < wanted.length; column++) {
            if (!sameValue(given[column], wanted[column])) {
                return "look at the value " + given[column] + (right.length > 1 ? " in row " + (row + 1) + ", and at the order of the rows." : ".");
            }
        }
    }
    return null;
}

boolean sameValue(String given, String wanted) {
    try {
        return Math.abs(Double.parseDouble(given) - Double.parseDouble(wanted)) < 0.01;
    } catch (NumberFormatException notNumbers) {
        return given.equals(wanted);
    }
}
