//! What Angluin and Slonim prove about a teacher who sometimes says "I don't know".
