//! itertools has methods with the same names as some of tine's.

use itertools::Itertools;

#[test]
fn its_product_works_beside_the_stand_in() {
    use rayon::prelude::*;
    assert_eq!((0..2).cartesian_product(0..3).par_bridge().count(), 6);
}

#[test]
fn its_product_works_beside_tines() {
    use tine::prelude::*;
    let parallel: Vec<_> = (0..2).into_par_iter().cartesian_product(0..3).collect();
    assert_eq!(parallel, (0..2).cartesian_product(0..3).collect_vec());
}
