//! The import statements of a script, which follow from the names that it uses.

use crate::export::python::MIN_SCIKIT_LEARN;
use crate::i18n::format_if;
use crate::settings::METRICS;

/// Each module with its names, in sorted order.
const MODULES: &[(&str, &str)] = &[
    ("contextlib", "suppress"),
    ("numpy.random", "RandomState"),
    ("scipy.stats", "foldnorm norm t"),
    ("sklearn.base", "BaseEstimator RegressorMixin clone"),
    ("sklearn.compose", "ColumnTransformer TransformedTargetRegressor"),
    ("sklearn.dummy", "DummyClassifier DummyRegressor"),
    ("sklearn.ensemble", "RandomForestClassifier RandomForestRegressor"),
    ("sklearn.feature_selection", "SelectKBest"),
    ("sklearn.impute", "SimpleImputer"),
    ("sklearn.linear_model", "Lasso LassoLars LinearRegression LogisticRegression Ridge"),
    ("sklearn.metrics", "confusion_matrix"),
    (
        "sklearn.model_selection",
        "GridSearchCV GroupKFold GroupShuffleSplit KFold LeaveOneGroupOut LeaveOneOut ShuffleSplit StratifiedKFold \
         StratifiedShuffleSplit TimeSeriesSplit cross_val_score train_test_split",
    ),
    ("sklearn.neighbors", "KNeighborsClassifier KNeighborsRegressor"),
    ("sklearn.neural_network", "MLPClassifier MLPRegressor"),
    ("sklearn.pipeline", "make_pipeline"),
    ("sklearn.preprocessing", "MinMaxScaler OneHotEncoder PolynomialFeatures StandardScaler"),
    ("sklearn.tree", "DecisionTreeClassifier DecisionTreeRegressor"),
];

/// Prepends the imports to `body`. A name in a comment or a string can add an unused import, which is harmless.
pub fn add_imports(body: &str) -> String {
    let tokens: Vec<&str> =
        body.split(|character: char| !(character.is_alphanumeric() || "_'".contains(character))).collect();
    let mut script = format!("# Needs scikit-learn {MIN_SCIKIT_LEARN} or newer.\nimport numpy as np\n");
    script += &format_if(tokens.contains(&"pd"), || "import pandas as pd\n".into());
    for &(module, names) in MODULES {
        let metrics =
            METRICS.values.iter().filter(|_| module == "sklearn.metrics").map(|metric| metric.scikit_learn_name);
        let used: Vec<&str> = names.split(' ').chain(metrics).filter(|name| tokens.contains(name)).collect();
        script += &format_if(!used.is_empty(), || format!("from {module} import {}\n", used.join(", ")));
    }
    format!("{script}\n\n{}\n", body.trim())
}
